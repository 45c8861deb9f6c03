import { ClassesPage } from "../classes/ClassesPage";
import { mount } from "../ui/mount";

mount(<ClassesPage />);
