// Describing the page, and changing only what differs, so that focus and typed text outlive every update.
// Strings become text nodes. Nothing here can turn one into markup.

const LIVE_PROPERTIES = new Set(["checked", "selected"]);

/** h("button.big", { onclick }, "Start"). An element lives as long as its selector and `key` stay the same. */
export function h(selector, ...rest) {
  const hasProps = rest[0]?.constructor === Object && !("selector" in rest[0]);
  return { selector, props: hasProps ? rest.shift() : {}, children: rest };
}

export function patch(parent, children) {
  const counts = new Map();
  const old = new Map([...parent.childNodes].map((node) => [node.identity, node]));
  const wanted = [children]
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => {
      const name = child.selector ? `${child.selector} ${child.props.key ?? ""}` : "text";
      counts.set(name, (counts.get(name) ?? 0) + 1);
      const identity = `${name} ${counts.get(name)}`;
      return [old.get(identity) ?? Object.assign(create(child), { identity }), child];
    });
  // What has gone goes first. Otherwise the elements after it would be moved, and a moved element loses focus.
  const kept = new Set(wanted.map(([node]) => node));
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();
  wanted.forEach(([node, child], index) => {
    if (child.selector) update(node, child);
    else if (node.data !== String(child)) node.data = child;
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

function create(child) {
  return child.selector ? document.createElement(child.selector.split(".")[0]) : document.createTextNode("");
}

function update(element, { selector, props, children }) {
  const classes = [...selector.split(".").slice(1), props.class].flat().filter(Boolean).join(" ");
  const before = element.props ?? {};
  const after = (element.props = { ...props, class: classes || null });
  for (const name of Object.keys({ ...before, ...after })) {
    const value = after[name];
    if (name === "key") continue;
    if (name.startsWith("on")) element[name] = value || null;
    else if (name === "style") Object.entries(value ?? {}).forEach((entry) => element.style.setProperty(...entry));
    else if (LIVE_PROPERTIES.has(name)) setProperty(element, name, Boolean(value));
    else if (name === "text") setProperty(element, "value", value);
    else if (value !== before[name]) setAttribute(element, name, value);
  }
  // An element that is never given children, such as the place for a toast, keeps whatever is put in it.
  if ((element.isFilled ||= children.length > 0)) patch(element, children);
}

// Setting a field to the text that it already has can still move its cursor.
function setProperty(element, name, value) {
  if (element[name] !== value) element[name] = value;
}

function setAttribute(element, name, value) {
  if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, value);
  else if (value === false || value == null) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}
