// Puts a notice in place of the page in a browser that is too old. Any browser must parse this.
// @ts-nocheck: the types know only browsers that have all of these.
if (
  !(
    window.HTMLDialogElement &&
    HTMLDialogElement.prototype.showModal &&
    [].at &&
    Object.hasOwn &&
    CSS.supports("height", "1dvh")
  )
) {
  document.getElementById("content").style.display = "none";
  document.getElementById("old-browser").removeAttribute("hidden");
}
