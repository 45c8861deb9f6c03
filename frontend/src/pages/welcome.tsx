import { WelcomePage } from "../accounts/WelcomePage";
import { mount } from "../ui/mount";

const show = () => mount(<WelcomePage secret={location.hash.slice(1)} />);
addEventListener("hashchange", show);
show();
