import { SignInPage } from "../accounts/SignInPage";
import { mount } from "../ui/mount";

mount(<SignInPage />);
