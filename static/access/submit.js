// Only for the links of `hexcrawl demo`. Some chat programs run a page's scripts to preview it.
const form = document.querySelector("form[data-submits-itself]");
if (form instanceof HTMLFormElement) {
  form.submit();
  // A second press while the first is under way would find the link spent.
  form.querySelector("button")?.setAttribute("disabled", "");
}
