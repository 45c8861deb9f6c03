import { Missing } from "../ui/Missing";
import { mount } from "../ui/mount";

mount(<Missing title="No such page" reason={`there is nothing at ${location.pathname}`} />);
