/** For plain pages: puts a failure in a notice at the top. */
import { onFailure } from "./failures.js";

const notice = Object.assign(document.createElement("p"), { className: "notice error", role: "alert" });

onFailure((sentence, sender) => {
  if (sender.hasAttribute("hx-get")) return; // it asks again by itself
  notice.textContent = sentence;
  document.querySelector("main")?.prepend(notice);
  notice.scrollIntoView({ block: "nearest" });
});
document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target instanceof Element && !event.target.hasAttribute("hx-get")) notice.remove();
});
