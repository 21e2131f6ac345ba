// A live page: the server draws it, and every tap goes back through one ordered outbox.

import { stayAwake } from "./awake.js";
import { Covers } from "./covers.js";
import { addShapes, drawCharts, fit, runTimers } from "./displays.js";
import { Drafts } from "./drafts.js";
import { keepCursor } from "./fields.js";
import { filled, listen } from "./input.js";
import { Line } from "./line.js";
import { keep, recall, TabMemory } from "./memory.js";
import { morph } from "./morph.js";
import { Notices } from "./notices.js";
import { Outbox } from "./outbox.js";
import { Previews } from "./previews.js";
import { Sounds } from "./sounds.js";

/** A rehearsal's screens have addresses of their own, and remember nothing of the real show's. */
const ROOT = location.pathname.startsWith("/rehearsal") ? "/rehearsal" : "";
/** Where a phone keeps the key that it was admitted with, for the next scan of the stage's code. */
const ADMITTED = `garnet-desk${ROOT}:admitted`;

let page;

export function mount(host, screen) {
  // Streamlit may rebuild its frame after a restart. The page itself carries on.
  page ??= new Page(screen);
  page.root.append(...host.querySelectorAll(":scope > .unheard"));
  if (page.root.parentNode !== host) host.replaceChildren(page.root);
}

class Page {
  stamp = {};
  words = {};
  clockOffset = 0;

  constructor(screen) {
    const query = new URLSearchParams(location.search);
    const key = screen === "phone" ? query.get("key") ?? recall("localStorage", ADMITTED) ?? "" : "";
    this.screen = screen;
    this.memory = new TabMemory(`garnet-desk${ROOT}:${screen}:${key}`);
    this.language = query.get("lang") ?? recall("localStorage", `garnet-desk:${screen}`) ?? String(navigator.languages ?? navigator.language);
    this.root = document.createElement("div");
    this.root.className = "page";
    this.content = this.root.appendChild(document.createElement("div"));
    this.content.className = "content";
    addShapes(this.root);
    this.notices = new Notices(this.root, screen === "phone");
    this.drafts = new Drafts(this.root, this.memory);
    this.outbox = new Outbox(this.memory);
    this.restoreCursor = keepCursor(this.root, this.memory);
    this.previews = new Previews(this.root, (form) => filled(form, form), (act) => this.preview(act));
    this.line = new Line(`${ROOT}/live/${screen}`, key, {
      greeting: () => ({ language: this.language, opened: this.memory.get("opened") }),
      nextTaps: () => this.nextTaps(),
      onReply: (reply) => this.receive(reply),
      onChange: () => {
        this.keys?.catchUp();
        this.showState();
      },
    });
    this.covers = new Covers(this.root, (act) => this.send({ act }, { inPlace: true }));
    if (screen !== "stage") this.keys = listen(this);
    if (screen === "stage") this.sounds = new Sounds(this.root);
    if (screen !== "phone") stayAwake();
    if (screen === "phone") {
      document.addEventListener("visibilitychange", () => document.hidden || this.line.wake());
      addEventListener("online", () => this.line.wake());
    }
    runTimers(this.root, () => Date.now() / 1000 + this.clockOffset, (left) => this.sounds?.countDown(left));
    addEventListener("resize", () => fit(this.root));
    addEventListener("beforeunload", (event) => {
      if (this.outbox.taps.length && !this.line.isWell) event.preventDefault();
    });
    if (screen === "desk" && query.has("session")) this.openWith({ do: "GoLive", id: query.get("session") });
    if (screen === "desk" && query.has("like")) this.openWith({ do: "Leave" }, { do: "Open", drawer: { name: "new", like: query.get("like") } });
  }

  /** Whether a tap is under way that will put other buttons behind the keys. */
  get isAboutToChange() {
    return !this.content.hasChildNodes() || this.outbox.holds((local) => !local.inPlace);
  }

  typed(unit) {
    if (this.screen === "phone") this.notices.fade(unit);
    this.previews.keepUp();
    this.showState();
  }

  /** It is no entry, so it does not queue up while the server is away. */
  preview(act) {
    if (this.line.isWell) this.send({ act }, { inPlace: true, previews: true });
    return this.line.isWell;
  }

  tellOfDroppedKeys() {
    if (this.words.dropped) this.notices.show([this.words.dropped], "refusal");
  }

  tellOfDouble() {
    if (this.words.doubled) this.notices.show([this.words.doubled], "news");
  }

  tellOfKeyTooMany() {
    this.send({ act: { do: "NoteKeyTooMany" } }, { inPlace: true });
  }

  openWith(...acts) {
    history.replaceState(null, "", location.pathname);
    for (const act of acts) this.send({ act });
  }

  takeSeat(key) {
    keep("localStorage", ADMITTED, key);
    const address = new URL(location);
    address.searchParams.set("key", key);
    location.replace(address);
  }

  speak(language) {
    this.language = language;
    const address = new URL(location);
    if (keep("localStorage", `garnet-desk:${this.screen}`, language)) address.searchParams.delete("lang");
    else address.searchParams.set("lang", language);
    history.replaceState(null, "", address);
    this.line.reopen();
  }

  /** `local` stays in the browser: the tap's label, the form it came from, and what kind it is. */
  send(tap, local = {}) {
    this.outbox.add({ ...this.stamp, ...tap, at: Date.now() / 1000 + this.clockOffset }, local);
    if (this.screen === "phone") this.notices.clear();
    else this.notices.fade(local.unit ?? local.source);
    this.line.pump();
    this.showState();
  }

  /** A settlement waits for the answers before it, and never goes out past a refused field. */
  nextTaps() {
    const [first] = this.outbox.taps;
    const objections = first?.local.settles ? this.drafts.objections(first.local.heeds) : [];
    if (!objections.length) return this.outbox.batch();
    this.outbox.remove(first.tap.id);
    for (const [unit, reasons] of objections) this.notices.show(reasons, "refusal", unit);
    return this.nextTaps();
  }

  receive({ now, html, done = {}, notices = [], faults = [], trouble, answers, stamp, opened, words, goes_to: goesTo }) {
    this.words = words ?? this.words;
    this.clockOffset = now - Date.now() / 1000;
    if (this.screen === "phone" && stamp && stamp.moment !== this.stamp.moment) this.notices.clear();
    // A form's preview may come after its refusal, and is no sign that the dealer has gone on.
    const isPreview = this.outbox.holds(({ previews }) => previews);
    if (html !== undefined) this.notices.outdate((unit) => this.drafts.isRefused(unit, isPreview ? "[data-live], form" : "[data-live]"));
    for (const [id, reasons] of Object.entries(done)) {
      const local = this.outbox.remove(id)?.local ?? {};
      if (local.unit) this.drafts.answered(local.unit, local.values, reasons);
      this.notices.show(reasons, "refusal", local.unit ?? local.source);
      if (reasons.length) this.afterRefusal(local);
    }
    this.notices.show(notices, "news");
    this.notices.show(faults, "refusal");
    if (answers || trouble) this.notices.trouble(trouble);
    if (opened) this.memory.set("opened", opened);
    if (this.screen === "phone" && opened?.key) return this.takeSeat(opened.key);
    if (goesTo) location.assign(goesTo);
    if (opened && this.outbox.taps.length) this.outbox.keep();
    // A field that this takes away is sent as it loses focus, and belongs to the old stamp.
    if (html !== undefined) this.redraw(html);
    if (stamp) this.stamp = stamp;
    this.drafts.restore(!this.outbox.taps.length && this.content.hasChildNodes());
    if (html !== undefined) this.dress();
    this.previews.keepUp();
  }

  /** What was typed behind a refused tap was meant for a screen, or a player, that has not come. */
  afterRefusal({ blind, once, inPlace, unit }) {
    const behind = this.outbox.taps.filter(({ local }) => blind && local.blind);
    for (const { tap } of behind) this.outbox.remove(tap.id);
    if (behind.length) this.tellOfDroppedKeys();
    this.keys.endRepeats();
    if (this.screen === "desk" && (blind || once)) this.keys.interrupt();
    else if (!inPlace) this.keys.dropHeld();
    if (unit) document.getElementById(unit)?.querySelector("input:required:invalid")?.focus();
  }

  redraw(html) {
    const field = this.content.querySelector("input[type=text]:focus");
    const asking = this.content.querySelector(".asks");
    const button = this.content.querySelector("button[id]:focus");
    morph(this.content, html);
    if (button && !button.isConnected) document.getElementById(button.id)?.focus();
    const isGone = field && (!field.isConnected || field.closest("[inert]"));
    if (isGone || (!asking && this.content.querySelector(".asks"))) this.keys?.interrupt();
  }

  dress() {
    const shown = this.content.firstElementChild;
    // Setting the language, even to what it is, restyles the whole document.
    if (document.documentElement.lang !== shown.lang) document.documentElement.lang = shown.lang;
    if (this.screen === "stage") document.title = `${this.words.title} · Garnet Desk`;
    // A drawer, or a field that asks for it, takes the focus once: when it appears.
    const dialog = this.content.querySelector("[role=dialog]");
    const eager = (dialog ?? this.content).querySelector(".eager") ?? dialog;
    if (eager !== this.eager) eager?.focus();
    if (this.eager === undefined) this.restoreCursor();
    this.eager = eager;
    this.covers.keepUp();
    fit(this.root);
    drawCharts(this.root);
    this.sounds?.keepUp();
  }

  showState() {
    const waiting = this.outbox.taps;
    const unsent = this.screen === "phone" && this.drafts.anyOnPage;
    const usual = waiting.length ? "saving" : unsent ? "unsent" : "saved";
    this.root.dataset.state = !this.line.isOpen ? "offline" : this.line.isWell ? usual : "trouble";
    this.root.classList.toggle("shut-out", this.line.isShutOut);
    const labels = waiting.map(({ local }) => local.label).filter(Boolean);
    const queue = this.root.querySelector(".queue");
    if (queue) queue.textContent = labels.length ? `${labels.length}: ${labels.slice(-6).join(" · ")}` : "";
  }
}
