import { AccountPage } from "../accounts/AccountPage";
import { accounts } from "../api/accounts";
import { mountOrExplain } from "../ui/Missing";

mountOrExplain("Your account", async () => <AccountPage account={await accounts.me()} />);
