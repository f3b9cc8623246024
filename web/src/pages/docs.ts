import { wake } from "../manual/examples.ts";
import { setUpSearch } from "../manual/search.ts";
import { copyOnClick } from "../ui/copy.ts";
import { byId } from "../ui/dom.ts";

// On a narrow screen the contents would push the page out of sight.
const wide = matchMedia("(width >= 860px)");
const fold = () => byId("docs-contents").toggleAttribute("open", wide.matches);
wide.onchange = fold;
fold();
copyOnClick();
setUpSearch();
for (const form of document.querySelectorAll<HTMLFormElement>("form.example")) wake(form);
