import { classes } from "../api/classes";
import { messageOf } from "../api/request";
import { ClassPage } from "../classes/ClassPage";
import { Missing } from "../ui/Missing";
import { lastPathSegment, mount } from "../ui/mount";

classes.get(lastPathSegment()).then(
  (opened) => mount(<ClassPage opened={opened} />),
  (error) => mount(<Missing title="This class did not open" reason={messageOf(error)} />),
);
