import { Builder } from "../builder/Builder";
import { mount } from "../ui/mount";

mount(<Builder />);
