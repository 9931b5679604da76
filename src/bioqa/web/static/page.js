// The browser's half of page/wiring.py: turns `data-do` elements into Gradio events, and carries out the effects
// that come back.
window.bioqa = (() => {
  const WAIT_FRAMES = 60; // For Gradio to draw the element that an effect points at.
  const UNSENT = "bioqa-unsent"; // A question not yet answered, kept over a reload such as follows a lost connection.
  const OF_THE_CONVERSATION = [
    "ask", "ask_about", "turn_page", "export_list", "export_conversation", "new_conversation", "show_conversation",
  ];
  const $ = (selector) => document.querySelector(selector);
  const frame = () => new Promise(requestAnimationFrame);
  const dataOf = (element) => JSON.parse(element.dataset.with);

  let connected;
  const bridge = new Promise((resolve) => (connected = resolve));
  const address = addressKeeper({ act, drawn, carryOut });
  const remembered = {}; // page/visit.py
  const visit = () => ({ ...remembered, query: location.search });
  let asking = null; // The question on its way, until it is answered.
  let conversationIsFree = Promise.resolve();
  let release = () => {};

  async function act(action, data = {}) {
    const send = (await bridge)[action];
    if (!OF_THE_CONVERSATION.includes(action)) return send(data);
    conversationIsFree = conversationIsFree.then(() => new Promise((resolve) => ((release = resolve), send(data))));
  }

  function connect(events, props, watch) {
    watch("value", () => carryOut(props.value));
    connected(events);
  }

  async function carryOut({ go, remember, ...effects }) {
    Object.assign(remembered, remember);
    if (go) return address.go(go, { effects });
    if (effects.answered) answered();
    if (effects.dialog !== undefined) overlays.showDialog(effects.dialog);
    if (effects.source !== undefined) overlays.showSource(effects.source);
    if (effects.problem || effects.notice) overlays.toast(effects.problem || effects.notice, !!effects.problem);
    if (effects.announce) overlays.announce(effects.announce);
    if (effects.download) download(effects.download);
    if (effects.profile) address.write(`./?${new URLSearchParams({ person: effects.profile })}`, { replace: true });
    for (const action of effects.then ?? []) act(action);
    if (effects.focus) (await drawn(effects.focus))?.focus({ preventScroll: true });
    if (effects.show) (await drawn(effects.show))?.scrollIntoView({ block: "start" });
  }

  async function drawn(selector, isReady = (element) => element.checkVisibility()) {
    for (let waited = 0; waited < WAIT_FRAMES; waited++) {
      await frame();
      const found = [...document.querySelectorAll(selector)].find(isReady);
      if (found) return found;
    }
  }

  function download({ name, type, text }) {
    const href = URL.createObjectURL(new Blob([text], { type: `${type};charset=utf-8` }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  async function arrive() {
    const { searchParams } = new URL(location);
    const asksAbout = searchParams.has("ask") && searchParams.get("person"); // From a person's real page.
    if (asksAbout) address.write("./", { replace: true });
    address.arrive();
    if (asksAbout) act("ask_about", { person: asksAbout });
    if (sessionStorage[UNSENT] && (await drawn("#question textarea"))) handBack(sessionStorage[UNSENT]);
    sessionStorage.removeItem(UNSENT);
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
    if (asking?.typed) handBack(asking.question);
    answered();
  }

  function handBack(question) {
    const box = $("#question textarea");
    box.value ||= question;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function forgetConversation() {
    for (const key of Object.keys(localStorage)) if (key.startsWith("bioqa-conversation")) localStorage.removeItem(key);
  }

  async function failed() {
    overlays.toast("The server is busy or out of reach. Try again in a moment.", true);
    const reply = await fetch("gradio_api/app_id").catch(() => null);
    if (reply?.status === 401) location.reload(); // The session has ended, and this brings up the login.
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

  function fitReport(report) {
    const { body, documentElement } = report.contentDocument;
    const fit = () => (report.style.height = `${documentElement.offsetHeight + 2}px`);
    new ResizeObserver(fit).observe(body);
  }

  addEventListener("click", (event) => {
    const element = event.target.closest("button[data-do], a[data-do]");
    if (!element) return;
    event.preventDefault();
    if (element.dataset.do === "ask") ask(dataOf(element));
    else if (element.dataset.do === "download") download(dataOf(element));
    else act(element.dataset.do, dataOf(element));
  });
  addEventListener("submit", (event) => {
    const form = event.target;
    if (form.getAttribute("action") === "logout") forgetConversation();
    if (!form.dataset.do) return;
    event.preventDefault();
    if (form.ariaBusy) return; // A second press must not save twice. A problem, shown in the form, lifts this.
    form.ariaBusy = "true";
    act(form.dataset.do, { ...dataOf(form), ...Object.fromEntries(new FormData(form)) });
  });
  addEventListener("change", ({ target }) => target.matches("input[type=file][data-do]") && upload(target));
  addEventListener("pagehide", () => {
    const unsent = asking?.question ?? $("#question textarea")?.value;
    if (unsent) sessionStorage[UNSENT] = unsent;
  });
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

  const { arrived, changedTab } = address;
  return { connect, visit, release: () => release(), arrive, arrived, changedTab, send, settle, failed, busy };
})();
