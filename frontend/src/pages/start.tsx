import { parseExample } from "../gallery/parse";
import { Session } from "../notebook/state/session";
import { StartPage } from "../start/StartPage";
import welcome from "../start/welcome.md";
import { mount } from "../ui/mount";

mount(<StartPage session={new Session(parseExample(welcome))} />);
