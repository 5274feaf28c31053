// A link preview runs no scripts, so only a real visit uses up a one-time link.
const form = document.querySelector("form[data-submits-itself]");
if (form instanceof HTMLFormElement) {
  form.submit();
  // A second press while the first is under way would find the link spent.
  form.querySelector("button")?.setAttribute("disabled", "");
}
