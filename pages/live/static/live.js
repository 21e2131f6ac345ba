// A live page: the server draws it, and every tap goes back through one ordered outbox.

import { addShapes, drawCharts, fit, runTimers } from "./displays.js";
import { Drafts } from "./drafts.js";
import { listen } from "./input.js";
import { Line } from "./line.js";
import { morph } from "./morph.js";
import { Notices } from "./notices.js";
import { Outbox } from "./outbox.js";

let page;

export function mount(host, screen) {
  // Streamlit may rebuild its frame after a restart. The page itself carries on.
  page ??= new Page(screen);
  if (page.root.parentNode !== host) host.replaceChildren(page.root);
}

class Page {
  stamp = {};
  clockOffset = 0;

  constructor(screen) {
    const query = new URLSearchParams(location.search);
    const key = screen === "phone" ? query.get("key") ?? "" : "";
    this.screen = screen;
    this.memory = tabMemory(`garnet-desk:${screen}:${key}`);
    this.language = query.get("lang") ?? localStorage.getItem(`garnet-desk:${screen}`) ?? navigator.languages.join();
    this.root = document.createElement("div");
    this.root.className = "page";
    this.content = this.root.appendChild(document.createElement("div"));
    this.content.className = "content";
    addShapes(this.root);
    this.notices = new Notices(this.root);
    this.drafts = new Drafts(this.root, this.memory);
    this.outbox = new Outbox(this.memory);
    this.line = new Line(`/live/${screen}?key=${encodeURIComponent(key)}`, {
      greeting: () => ({ language: this.language, opened: this.memory.get("opened") }),
      nextTaps: () => this.nextTaps(),
      onReply: (reply) => this.receive(reply),
      onChange: () => {
        this.catchUp();
        this.showState();
      },
    });
    this.catchUp = screen === "stage" ? () => {} : listen(this);
    runTimers(this.root, () => Date.now() / 1000 + this.clockOffset);
    addEventListener("resize", () => fit(this.root));
    addEventListener("beforeunload", (event) => {
      if (this.outbox.taps.length && !this.line.isWell) event.preventDefault();
    });
    if (screen === "desk" && query.has("session")) this.openSession(query.get("session"));
  }

  /** Whether a tap is under way that will put other buttons behind the keys. */
  get isAboutToChange() {
    const changes = ({ tap, local }) => tap.act || local.final;
    return this.line.isWell && this.outbox.taps.some(changes);
  }

  openSession(id) {
    history.replaceState(null, "", location.pathname);
    this.send({ act: { do: "GoLive", id } });
  }

  speak(language) {
    localStorage.setItem(`garnet-desk:${this.screen}`, (this.language = language));
    const address = new URL(location);
    address.searchParams.delete("lang");
    history.replaceState(null, "", address);
    this.line.reopen();
  }

  /** `local` stays in the browser: the tap's label, the form it came from, and what kind it is. */
  send(tap, local = {}) {
    this.outbox.add({ ...this.stamp, ...tap }, local);
    this.notices.fade(local.unit);
    this.line.pump();
    this.showState();
  }

  /** A settlement waits for the answers before it, and never goes out past a refused field. */
  nextTaps() {
    const [first] = this.outbox.taps;
    const objections = first?.local.settles ? this.drafts.objections() : [];
    if (!objections.length) return this.outbox.batch();
    this.outbox.remove(first.tap.id);
    for (const [unit, reasons] of objections) this.notices.show(reasons, "refusal", unit);
    return this.nextTaps();
  }

  receive({ now, html, done = {}, notices = [], faults = [], trouble, answers, stamp, opened }) {
    this.clockOffset = now - Date.now() / 1000;
    for (const [id, reasons] of Object.entries(done)) {
      const { unit, values } = this.outbox.remove(id)?.local ?? {};
      if (unit) this.drafts.answered(unit, values, reasons);
      this.notices.show(reasons, "refusal", unit);
    }
    this.notices.show(notices, "news");
    this.notices.show(faults, "refusal");
    if (answers || trouble) this.notices.trouble(trouble);
    if (opened) this.memory.set("opened", opened);
    // A field that this takes away is sent as it loses focus, and belongs to the old stamp.
    if (html !== undefined) morph(this.content, html);
    if (stamp) this.stamp = stamp;
    this.drafts.restore(!this.outbox.taps.length && this.content.hasChildNodes());
    if (html !== undefined) this.dress();
  }

  dress() {
    const shown = this.content.firstElementChild;
    // Setting the language, even to what it is, restyles the whole document.
    if (document.documentElement.lang !== shown.lang) document.documentElement.lang = shown.lang;
    if (this.screen !== "desk") document.title = shown.dataset.title;
    // A drawer, or a field that asks for it, takes the focus once: when it appears.
    const dialog = this.content.querySelector("[role=dialog]");
    const eager = (dialog ?? this.content).querySelector("[data-focus]") ?? dialog;
    if (eager !== this.eager) eager?.focus();
    this.eager = eager;
    fit(this.root);
    drawCharts(this.root);
  }

  showState() {
    const waiting = this.outbox.taps;
    const usual = waiting.length ? "saving" : "saved";
    this.root.dataset.state = !this.line.isOpen ? "offline" : this.line.isWell ? usual : "trouble";
    const labels = waiting.map(({ local }) => local.label).filter(Boolean);
    const queue = this.root.querySelector(".queue");
    if (queue) queue.textContent = labels.length ? `${labels.length}: ${labels.slice(-6).join(" · ")}` : "";
  }
}

function tabMemory(prefix) {
  return {
    get: (name) => JSON.parse(sessionStorage.getItem(`${prefix}:${name}`)),
    set: (name, value) => sessionStorage.setItem(`${prefix}:${name}`, JSON.stringify(value)),
  };
}
