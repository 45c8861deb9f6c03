import { ListPage } from "../list/ListPage";
import { mount } from "../ui/mount";

mount(<ListPage />);
