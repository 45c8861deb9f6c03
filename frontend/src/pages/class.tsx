import { classes } from "../api/classes";
import { ClassPage } from "../classes/ClassPage";
import { mountOrExplain } from "../ui/Missing";
import { lastPathSegment } from "../ui/mount";

mountOrExplain("This class", async () => <ClassPage opened={await classes.get(lastPathSegment())} />);
