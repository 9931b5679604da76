// Copies what a `data-copy` element holds, or where it leads.
(() => {
  // The Clipboard API exists only on HTTPS and localhost. Elsewhere the older command does the same.
  function copyByCommand(text) {
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const done = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return done;
  }

  async function copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      return true;
    } catch {
      return copyByCommand(text);
    }
  }

  addEventListener("click", async (event) => {
    const element = event.target.closest("[data-copy]");
    if (!element) return;
    event.preventDefault();
    const done = await copy(element.dataset.copy || element.href);
    overlays.toast(done ? element.dataset.copied : "This browser does not let the page copy.", !done);
  });
})();
