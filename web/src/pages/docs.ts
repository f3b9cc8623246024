import type { State as Link } from "../core/api.gen.ts";
import { wake } from "../manual/examples.ts";
import { setUpSearch } from "../manual/search.ts";
import { Drafts } from "../storage/drafts.ts";
import { keys } from "../storage/keys.ts";
import { copyOnClick } from "../ui/copy.ts";
import { Core } from "../ui/core.ts";
import { byId } from "../ui/dom.ts";

// On a narrow screen the contents would push the page out of sight.
const wide = matchMedia("(width >= 860px)");
const fold = () => byId("docs-contents").toggleAttribute("open", wide.matches);
wide.onchange = fold;
fold();
copyOnClick();
setUpSearch();
const core = new Core("explorer");
// Edited examples outlast a reload and Back. A new tab shows the manual as it is printed.
const edits = new Drafts<Link>(keys.examples, "tab");
for (const form of document.querySelectorAll<HTMLFormElement>("form.example")) wake(form, { core, edits });
