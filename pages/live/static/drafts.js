// What has been typed and not yet stored. A unit is a form, or a field that stands alone.

const UNITS = "form[id], input[data-live]";

export const unitOf = (element) => element.closest?.(UNITS);
export const inputsOf = (unit) => (unit.elements ? [...unit.querySelectorAll("input[name], textarea[name], select[name]")] : [unit]);

export class Drafts {
  constructor(root, memory) {
    this.root = root;
    this.memory = memory;
    this.all = memory.get("drafts") ?? {};
  }

  /** Only what differs from the server's drawing is kept, unless that is about to change. */
  typed(unit, isUnderWay) {
    const drawn = valuesOf(unit, true);
    const differs = ([name, value]) => isUnderWay || String(value) !== String(drawn[name]);
    const values = Object.fromEntries(Object.entries(valuesOf(unit)).filter(differs));
    const draft = { values, unsent: true, keep: "keep" in unit.dataset };
    this.set(unit.id, Object.keys(values).length ? draft : undefined);
    this.mark(unit);
  }

  get anyOnPage() {
    return [...this.root.querySelectorAll(UNITS)].some(({ id }) => this.all[id]);
  }

  isRefused(id, selector) {
    return Boolean(this.all[id]?.reasons && document.getElementById(id)?.matches(selector));
  }

  isUnsent(unit) {
    return Boolean(this.all[unit.id]?.unsent);
  }

  sent(unit) {
    const { values = {}, keep } = this.all[unit.id] ?? {};
    this.set(unit.id, { values, keep });
    this.mark(unit);
    return values;
  }

  /** The server's verdict counts only if nothing has been typed there since. */
  answered(id, values, reasons) {
    if (JSON.stringify(this.all[id]?.values) !== JSON.stringify(values)) return;
    this.set(id, reasons.length ? { ...this.all[id], unsent: false, reasons } : undefined);
  }

  /** Each refused field on the page, or with an id that begins with `prefix`, and its reasons. */
  objections(prefix) {
    const shown = [...this.root.querySelectorAll("[data-live]")].map(({ id }) => id);
    const counts = ([id, { reasons }]) => reasons && (shown.includes(id) || (prefix && id.startsWith(prefix)));
    return Object.entries(this.all).filter(counts).map(([id, { reasons }]) => [id, reasons]);
  }

  /** Put the drafts over what the server drew; with `forget`, drop those that have no field now. */
  restore(forget) {
    const units = [...this.root.querySelectorAll(UNITS)];
    for (const unit of units) {
      // What was refused must not cover a value that has come another way since.
      const draft = this.all[unit.id];
      if (draft?.reasons && "live" in unit.dataset) {
        draft.over ??= JSON.stringify(valuesOf(unit, true));
        if (draft.over !== JSON.stringify(valuesOf(unit, true))) this.set(unit.id, undefined);
      }
      for (const input of inputsOf(unit)) fill(input, this.all[unit.id]?.values[input.name]);
      this.mark(unit);
    }
    const gone = Object.keys(this.all).filter((id) => !this.all[id].keep && !units.some((unit) => unit.id === id));
    if (forget) gone.forEach((id) => this.set(id, undefined));
  }

  mark(unit) {
    const draft = this.all[unit.id];
    for (const input of inputsOf(unit)) {
      input.classList.toggle("unsent", Boolean(draft?.unsent || draft?.reasons));
      if (draft?.reasons && "live" in unit.dataset) input.setAttribute("aria-invalid", "true");
      else input.removeAttribute("aria-invalid");
    }
  }

  set(id, draft) {
    if (draft) this.all[id] = draft;
    else delete this.all[id];
    this.memory.set("drafts", this.all);
  }
}

/** By name. A name that ends in [] gathers the ticked boxes into a list. */
export function valuesOf(unit, asDrawn = false) {
  const values = {};
  for (const input of inputsOf(unit)) {
    const { name, type } = input;
    const [value, checked] = asDrawn ? [drawnIn(input), input.defaultChecked] : [input.value, input.checked];
    if (name.endsWith("[]")) values[name] = [...(values[name] ?? []), ...(checked ? [value] : [])];
    else if (type === "checkbox") values[name] = checked;
    else if (type === "radio") values[name] = checked ? value : values[name] ?? "";
    else values[name] = value;
  }
  return values;
}

const drawnIn = (input) => input.defaultValue ?? input.querySelector("[selected]").value;

function fill(input, value) {
  if (input.type !== "checkbox" && input.type !== "radio") {
    const text = value ?? drawnIn(input);
    if (input.value === text) return;
    input.value = text;
    if (input === document.activeElement) input.select?.(); // Or the next digit would be added to it.
  } else if (value === undefined) input.checked = input.defaultChecked;
  else input.checked = value === true || [value].flat().includes(input.value);
}
