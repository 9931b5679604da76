// The browser's half of page/wiring.py: turns `data-do` elements into Gradio events, and carries out the effects
// that come back.
window.bioqa = (() => {
  const WAIT_FRAMES = 60; // For Gradio to draw the element that an effect points at.
  const $ = (selector) => document.querySelector(selector);
  const frame = () => new Promise(requestAnimationFrame);
  const dataOf = (element) => JSON.parse(element.dataset.with);
  const currentTab = () => $("#tabs [role=tab][aria-selected=true]")?.dataset.tabId;

  let connected;
  const bridge = new Promise((resolve) => (connected = resolve));
  const act = async (action, data = {}) => (await bridge)(action, data);
  let profile = null; // The id of the person whom the People tab shows.
  let asking = null; // The question on its way, until it is answered.

  function connect({ trigger, props, watch }) {
    watch("value", () => carryOut(props.value));
    connected(trigger);
  }

  async function carryOut(effects) {
    if (effects.answered) answered();
    if (effects.dialog !== undefined) overlays.showDialog(effects.dialog);
    if (effects.source !== undefined) overlays.showSource(effects.source);
    if (effects.problem || effects.notice) overlays.toast(effects.problem || effects.notice, !!effects.problem);
    if (effects.announce) overlays.announce(effects.announce);
    if (effects.download) download(effects.download);
    if (effects.profile) showProfile(effects.profile, { tab: currentTab(), replace: true });
    for (const action of effects.then ?? []) act(action);
    if (effects.focus) (await drawn(effects.focus))?.focus({ preventScroll: true });
    if (effects.show) (await drawn(effects.show))?.scrollIntoView({ block: "start" });
  }

  async function drawn(selector) {
    for (let waited = 0; waited < WAIT_FRAMES; waited++) {
      await frame();
      if ($(selector)?.checkVisibility()) return $(selector);
    }
  }

  function download({ name, type, text }) {
    const href = URL.createObjectURL(new Blob([text], { type: `${type};charset=utf-8` }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  // Addresses: a profile has its own, and each entry of the history remembers its tab.

  function setAddress(tab, { replace = false } = {}) {
    const url = new URL(location);
    tab === "people" && profile ? url.searchParams.set("person", profile) : url.searchParams.delete("person");
    const moved = url.searchParams.get("person") !== new URL(location).searchParams.get("person");
    history[moved && !replace ? "pushState" : "replaceState"]({ tab }, "", url);
  }

  function showProfile(person, { tab = "people", replace = false } = {}) {
    profile = person;
    setAddress(tab, { replace });
  }

  function arrive() {
    profile = new URL(location).searchParams.get("person");
    act("arrive", { person: profile, tab: history.state?.tab });
  }

  function changedTab() {
    setAddress(currentTab());
    overlays.showSource("");
  }

  // Questions: shown at once while the server works, and handed back if it fails.

  function ask(data) {
    if (asking) return false;
    asking = data;
    $("#pending .asked").textContent = data.question;
    document.body.classList.add("asking");
    $("#pending").scrollIntoView({ block: "start" });
    act("ask", data);
    return true;
  }

  function send(text) {
    return text?.trim() && ask({ question: text.trim(), typed: true }) ? "" : text;
  }

  function answered() {
    asking = null;
    document.body.classList.remove("asking");
  }

  function settle() {
    const box = $("#question textarea");
    if (asking?.typed && !box.value) {
      box.value = asking.question;
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }
    answered();
  }

  function failed() {
    overlays.toast("The server is busy or out of reach, or you are signed out. Try again, or reload the page.", true);
  }

  function busy(selector, isBusy) {
    $(selector).classList.toggle("working", isBusy);
  }

  async function upload(input) {
    const [action, data, chosen] = [input.dataset.do, dataOf(input), [...input.files]];
    const [files, refused] = [[], []];
    input.value = "";
    for (const file of chosen) {
      overlays.toast(`Uploading ${file.name}…`, false);
      try {
        const response = await fetch("page/upload", { method: "POST", body: file });
        const reply = await response.json();
        response.ok ? files.push({ name: file.name, token: reply.token }) : refused.push(`${file.name}: ${reply.error}`);
      } catch {
        refused.push(`${file.name}: The upload did not reach the server. It may be too large for the proxy.`);
      }
    }
    overlays.toast("", false);
    if (chosen.length) act(action, { ...data, files, refused });
  }

  async function copy(link) {
    try {
      await navigator.clipboard.writeText(link.href);
      overlays.toast("Link copied.", false);
    } catch {
      overlays.toast("Copy the link from the address bar.", false); // The clipboard needs HTTPS or localhost.
    }
  }

  function fitReport(report) {
    const { body, documentElement } = report.contentDocument;
    const fit = () => (report.style.height = `${documentElement.offsetHeight + 2}px`);
    new ResizeObserver(fit).observe(body);
  }

  addEventListener("click", (event) => {
    const element = event.target.closest("button[data-do], a[data-do], a[data-copy]");
    if (!element || (element.href && (event.ctrlKey || event.metaKey || event.shiftKey))) return;
    event.preventDefault();
    if (element.dataset.do === "profile") showProfile(dataOf(element).person);
    if ("copy" in element.dataset) copy(element);
    else if (element.dataset.do === "ask") ask(dataOf(element));
    else act(element.dataset.do, dataOf(element));
  });
  addEventListener("submit", (event) => {
    const form = event.target;
    if (!form.dataset.do) return;
    event.preventDefault();
    if (form.ariaBusy) return; // A second press must not save twice. A problem, shown in the form, lifts this.
    form.ariaBusy = "true";
    act(form.dataset.do, { ...dataOf(form), ...Object.fromEntries(new FormData(form)) });
  });
  addEventListener("change", ({ target }) => target.matches("input[type=file][data-do]") && upload(target));
  addEventListener("popstate", arrive);
  // Neither of these two events bubbles.
  document.addEventListener("load", ({ target }) => target.matches("iframe.report") && fitReport(target), true);
  document.addEventListener(
    "close",
    ({ target }) => {
      const form = !target.open && target.querySelector("form[data-on-cancel]");
      if (form) act(form.dataset.onCancel, dataOf(form));
    },
    true,
  );

  return { connect, arrive, changedTab, send, settle, failed, busy };
})();
