// What has been typed and not yet stored. A unit is a form, or a field that stands alone.

const UNITS = "form[id], input[data-live]";

export const unitOf = (element) => element.closest?.(UNITS);
export const inputsOf = (unit) => (unit.elements ? [...unit.querySelectorAll("input[name], textarea[name]")] : [unit]);

export class Drafts {
  constructor(root, memory) {
    this.root = root;
    this.memory = memory;
    this.all = memory.get("drafts") ?? {};
  }

  typed(unit) {
    this.set(unit.id, { values: valuesOf(unit), unsent: true });
  }

  isUnsent(unit) {
    return Boolean(this.all[unit.id]?.unsent);
  }

  sent(unit) {
    const values = valuesOf(unit);
    this.set(unit.id, { values });
    return values;
  }

  /** The server's verdict counts only if nothing has been typed there since. */
  answered(id, values, reasons) {
    if (JSON.stringify(this.all[id]?.values) !== JSON.stringify(values)) return;
    this.set(id, reasons.length ? { values, reasons } : undefined);
  }

  /** Each refused field on the page, with its reasons. */
  objections() {
    const fields = [...this.root.querySelectorAll("[data-live]")];
    return fields.map(({ id }) => [id, this.all[id]?.reasons]).filter(([, reasons]) => reasons);
  }

  /** Put the drafts over what the server drew; with `forget`, drop those that have no field now. */
  restore(forget) {
    const units = [...this.root.querySelectorAll(UNITS)];
    for (const unit of units) {
      const draft = this.all[unit.id];
      for (const input of inputsOf(unit)) {
        fill(input, draft?.values[input.name]);
        if (draft?.reasons && "live" in unit.dataset) input.setAttribute("aria-invalid", "true");
        else input.removeAttribute("aria-invalid");
      }
    }
    const gone = Object.keys(this.all).filter((id) => !units.some((unit) => unit.id === id));
    if (forget) gone.forEach((id) => this.set(id, undefined));
  }

  set(id, draft) {
    if (draft) this.all[id] = draft;
    else delete this.all[id];
    this.memory.set("drafts", this.all);
  }
}

/** By name. A name that ends in [] gathers the ticked boxes into a list. */
function valuesOf(unit) {
  const values = {};
  for (const { name, type, value, checked } of inputsOf(unit)) {
    if (name.endsWith("[]")) values[name] = [...(values[name] ?? []), ...(checked ? [value] : [])];
    else if (type === "checkbox") values[name] = checked;
    else if (type === "radio") values[name] = checked ? value : values[name] ?? "";
    else values[name] = value;
  }
  return values;
}

function fill(input, value) {
  if (input.type !== "checkbox" && input.type !== "radio") {
    const text = value ?? input.defaultValue;
    if (input.value !== text) input.value = text;
  } else if (value === undefined) input.checked = input.defaultChecked;
  else input.checked = value === true || [value].flat().includes(input.value);
}
