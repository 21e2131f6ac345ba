// Refusals and news. They are set as text, and stay until they have had time to be read.

const READING_MS = 4000;
const GLANCE_MS = 2000;
const NEWS_MS = 9000;
const MOST = 4;

export class Notices {
  constructor(root, refusalsPass) {
    this.refusalsPass = refusalsPass;
    this.list = root.appendChild(document.createElement("div"));
    this.list.className = "notices";
    this.list.setAttribute("role", "alert");
    this.list.addEventListener("click", ({ target }) => target.closest(".refusal, .news")?.remove());
  }

  show(texts, kind, unit) {
    for (const text of texts) {
      [...this.list.children].find((old) => old.textContent === text)?.remove();
      const notice = this.list.appendChild(document.createElement("p"));
      Object.assign(notice, { className: kind, textContent: text, unit, since: Date.now() });
      if (kind === "news" || (kind === "refusal" && this.refusalsPass)) setTimeout(() => notice.remove(), NEWS_MS);
    }
    const passing = [...this.list.querySelectorAll(".refusal, .news")];
    passing.slice(0, -Math.max(MOST, texts.length)).forEach((old) => old.remove());
  }

  trouble(text) {
    const old = this.list.querySelector(".trouble");
    if (old?.textContent === text) return;
    old?.remove();
    if (text) this.show([text], "trouble");
  }

  clear() {
    for (const notice of this.list.querySelectorAll(".refusal")) notice.remove();
  }

  /** The page has moved on, so a refusal goes once it has been seen, unless its cause `stands`. */
  outdate(stands) {
    for (const notice of this.list.querySelectorAll(".refusal")) {
      if (!stands(notice.unit)) setTimeout(() => notice.remove(), notice.since + GLANCE_MS - Date.now());
    }
  }

  /** At a new tap: away with what has been read, and with what this very field or button was told. */
  fade(unit) {
    for (const notice of this.list.querySelectorAll(".refusal, .news")) {
      if ((unit && notice.unit === unit) || Date.now() - notice.since > READING_MS) notice.remove();
    }
  }
}
