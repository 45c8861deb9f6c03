import { Explorer } from "../explorer/Explorer";
import { mount } from "../ui/mount";

mount(<Explorer />);
