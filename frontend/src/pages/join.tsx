import { JoinPage } from "../classes/JoinPage";
import { mount } from "../ui/mount";

mount(<JoinPage code={location.pathname.split("/")[2] ?? ""} />);
