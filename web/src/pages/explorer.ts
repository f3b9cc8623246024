import { setUpDetailPane } from "../explorer/detail-pane.ts";
import { setUpOpening } from "../explorer/opening.ts";
import { setUpQueryBar } from "../explorer/query-bar.ts";
import { Session } from "../explorer/session.ts";
import { setUpSourcesPane } from "../explorer/sources-pane.ts";
import { setUpStory } from "../explorer/story.ts";
import { TablePane } from "../explorer/table-pane.ts";
import { copyOnClick } from "../ui/copy.ts";

const session = new Session();
session.core.start();
copyOnClick();
setUpOpening(session);
setUpSourcesPane(session);
const table = new TablePane(session);
setUpQueryBar(session, () => table.chooseFirst());
setUpDetailPane(session);
setUpStory(session);
