import { AccountPage } from "../accounts/AccountPage";
import { accounts } from "../api/accounts";
import { messageOf } from "../api/request";
import { Missing } from "../ui/Missing";
import { mount } from "../ui/mount";

accounts.me().then(
  (account) => mount(<AccountPage account={account} />),
  (error) => mount(<Missing title="Your account did not open" reason={messageOf(error)} />),
);
