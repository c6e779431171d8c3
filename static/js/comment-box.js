// Offers the author of an offensive comment a civil version before it is posted.
// It runs on other people's pages: it needs nothing of theirs, and whatever goes wrong, the comment is posted.
(() => {
  const script = document.currentScript;
  const address = new URL("/api/v1/rewrite", script.src);
  const options = {
    box: "textarea",
    timeout: "3000",
    offerText: "Some readers may find this hurtful. Here is another way to say it:",
    warningText: "Some readers may find this hurtful. Would you like to change it before you post?",
    detailsText: "This seems to give someone's personal details. Would you like to take them out before you post?",
    acceptText: "Post this version",
    editText: "Edit it first",
    keepText: "Post my own words",
    ownText: "Your own words, in case you want them back:",
    restoreText: "Restore my own words",
    postText: "Post my comment",
    checkingText: "Checking your comment…",
    ...script.dataset,
  };

  // `:where` gives these no weight, so that any rule of the forum's own wins.
  const styles = new CSSStyleSheet();
  styles.replaceSync(`
    :where(.rephrain-offer) { margin: 0.75em 0; padding: 0.25em 1em 0.5em; border: 1px solid; border-radius: 0.5em; }
    :where(.rephrain-offer blockquote) {
      margin: 0.75em 0; padding-inline-start: 0.75em; border-inline-start: 3px solid;
      white-space: pre-wrap; overflow-wrap: anywhere;
    }
    :where(.rephrain-help p) { white-space: pre-wrap; overflow-wrap: anywhere; }
    :where(.rephrain-offer button) { margin: 0 0.5em 0.5em 0; min-height: 24px; }
  `);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, styles];

  // For each box: the texts that were checked, the rewrites that were put in it, and the author's own words that
  // another text replaced, each with the panel that shows it.
  const memories = new WeakMap();
  const shown = new WeakMap();
  const waiting = new WeakSet();

  function memoryOf(box) {
    if (!memories.has(box)) memories.set(box, { settled: new Set(), offered: new Set(), replaced: new Map() });
    return memories.get(box);
  }

  // Capturing lets this go before the forum's own handlers, which then see only the submit that counts.
  addEventListener("submit", intercept, true);

  function intercept(event) {
    const { target: form, submitter } = event;
    const box = form.querySelector(options.box);
    if (!box || submitter?.matches("[formnovalidate], [data-rephrain-skip]")) return;
    const { settled, offered } = memoryOf(box);
    const isSettled = !box.value.trim() || settled.has(box.value) || offered.has(box.value);
    if (isSettled && !waiting.has(box)) return finish(box);
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!waiting.has(box)) review(box, hold(form, submitter));
  }

  function finish(box) {
    show(box, null);
    const { replaced } = memoryOf(box);
    for (const panel of replaced.values()) panel.remove();
    replaced.clear();
  }

  // A submit that is put off. A forum may take the click for the post, and disable, relabel or replace its button.
  function hold(form, submitter) {
    const copy = submitter?.cloneNode();
    const pressed = submitter ?? [...form.elements].find((control) => control.type === "submit");
    const wereDisabled = new Set([...form.elements].filter((control) => control.disabled && control !== pressed));
    function release(selector) {
      for (const control of form.elements) {
        if (control.disabled && control.matches(selector) && !wereDisabled.has(control)) control.disabled = false;
      }
      if (submitter && submitter.value !== copy.value) submitter.value = copy.value;
    }
    // Once the author has had the form back, a field that is disabled may be meant to be.
    const releaseButtons = () => release("button, [type=submit], [type=image]");
    function post() {
      releaseButtons();
      if (!submitter || submitter.form === form) return form.requestSubmit(submitter);
      form.append(Object.assign(copy, { hidden: true, disabled: false }));
      form.requestSubmit(copy);
      copy.remove();
    }
    // A form ignores a submit that comes while it is still handling the last.
    return { release, releaseButtons, post: () => setTimeout(post) };
  }

  async function review(box, held) {
    const wasReadOnly = box.readOnly;
    waiting.add(box);
    box.readOnly = true;
    show(box, element("p", { className: "rephrain-checking", role: "status" }, options.checkingText));
    const result = await rewrite(box.value);
    box.readOnly = wasReadOnly;
    waiting.delete(box);
    memoryOf(box).settled.add(box.value);
    held.release("*");
    show(box, null);
    if (result?.reason === "self_harm") support(box, result.help_text, held);
    else if (result?.offensive === true) offer(box, result, held);
    else held.post();
  }

  async function rewrite(text) {
    try {
      const response = await fetch(address, {
        method: "POST",
        headers: { Authorization: `Bearer ${options.key}`, "Content-Type": "application/json" },
        body: JSON.stringify({ text }),
        credentials: "omit",
        signal: AbortSignal.timeout(Number(options.timeout)),
      });
      const answer = await response.json();
      if (response.ok) return answer;
      console.warn("Rephrain refused to check the comment:", answer.error.message);
    } catch (error) {
      console.warn("Rephrain did not answer:", error.message);
    }
    return null;
  }

  function offer(box, { rewrite: civil, reason }, held) {
    const warning = reason === "personal_details" ? options.detailsText : options.warningText;
    const message = civil ? options.offerText : warning;
    const parts = [element("p", {}, message)];
    const take = (then) => () => {
      if (civil) {
        replace(box, civil);
        memoryOf(box).offered.add(box.value);
      }
      then();
    };
    if (civil) parts.push(quotation(civil), choice(box, options.acceptText, take(held.post)));
    parts.push(choice(box, options.editText, take(held.releaseButtons)), choice(box, options.keepText, held.post));
    const panel = openPanel(box, message, parts);
    // An offer for words that have since changed would overwrite the new ones.
    box.addEventListener("input", () => panel.remove(), { once: true });
  }

  // An author at risk is offered help, and is never asked for other words.
  function support(box, help, held) {
    const message = element("p", { dir: "auto" });
    // A link opens in a new tab, so that following it doesn't lose the comment.
    const link = (href) => element("a", { href, target: "_blank", rel: "noopener noreferrer" }, href);
    message.append(...help.split(/(https?:\/\/\S*[\w/])/).map((part, index) => (index % 2 ? link(part) : part)));
    openPanel(box, help, [message, choice(box, options.postText, held.post)]).classList.add("rephrain-help");
  }

  function openPanel(box, label, parts) {
    const panel = element("div", { className: "rephrain-offer", role: "group", ariaLabel: label, tabIndex: -1 });
    panel.append(...parts);
    show(box, panel);
    // The panel takes the focus, and not a button, so that a second Enter chooses nothing for the author.
    panel.focus();
    return panel;
  }

  function choice(box, label, then) {
    const button = element("button", { type: "button" }, label);
    button.addEventListener("click", () => {
      if (waiting.has(box)) return;
      show(box, null);
      box.focus();
      then();
    });
    return button;
  }

  // Whatever the author wrote stays on the page until the comment is posted.
  function replace(box, text) {
    const { offered, replaced } = memoryOf(box);
    const own = box.value;
    if (own.trim() && !offered.has(own) && !replaced.has(own)) {
      const panel = element("div", { className: "rephrain-offer rephrain-own" });
      const restore = choice(box, options.restoreText, () => replace(box, own));
      panel.append(element("p", {}, options.ownText), quotation(own), restore);
      place(box, panel);
      replaced.set(own, panel);
    }
    replaced.get(text)?.remove();
    replaced.delete(text);
    fill(box, text);
  }

  function fill(box, text) {
    // As if typed, so that the browser's own Undo brings the old text back. A hidden box can't be typed in.
    if (document.activeElement === box) {
      box.select();
      document.execCommand("insertText", false, text);
    }
    if (box.value === text) return;
    // Through the prototype and with an event, or React and its kin would keep the old text.
    Object.getOwnPropertyDescriptor(Object.getPrototypeOf(box), "value").set.call(box, text);
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function show(box, content) {
    shown.get(box)?.remove();
    shown.set(box, content);
    if (content) place(box, content);
  }

  function place(box, content) {
    (box.closest("label") ?? box).after(content);
  }

  function quotation(text) {
    return element("blockquote", { dir: "auto" }, text);
  }

  function element(tag, properties, text = "") {
    return Object.assign(document.createElement(tag), properties, { textContent: text });
  }
})();
