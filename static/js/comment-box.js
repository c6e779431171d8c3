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

  // For each box, the text that its author has been asked about or that needs no asking.
  const settled = new WeakMap();
  const shown = new WeakMap();
  const waiting = new WeakSet();

  // Capturing lets this go before the forum's own handlers, which then see only the submit that counts.
  addEventListener("submit", intercept, true);

  function intercept(event) {
    const { target: form, submitter } = event;
    const box = form.querySelector(options.box);
    if (!box || submitter?.matches("[formnovalidate], [data-rephrain-skip]")) return;
    if (!waiting.has(box) && (!box.value.trim() || settled.get(box) === box.value)) return show(box, null);
    event.preventDefault();
    event.stopImmediatePropagation();
    // A form ignores a submit that comes while it is still handling the last.
    const post = () => setTimeout(() => form.requestSubmit(submitter?.form === form ? submitter : null));
    if (!waiting.has(box)) review(box, post);
  }

  async function review(box, post) {
    const wasReadOnly = box.readOnly;
    waiting.add(box);
    box.readOnly = true;
    show(box, element("p", { className: "rephrain-checking", role: "status" }, options.checkingText));
    const result = await rewrite(box.value);
    box.readOnly = wasReadOnly;
    waiting.delete(box);
    settled.set(box, box.value);
    show(box, null);
    if (result?.reason === "self_harm") support(box, result.help_text, post);
    else if (result?.offensive === true) offer(box, result, post);
    else post();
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

  function offer(box, { rewrite: civil, reason }, post) {
    const warning = reason === "personal_details" ? options.detailsText : options.warningText;
    const message = civil ? options.offerText : warning;
    const parts = [element("p", {}, message)];
    if (civil) parts.push(element("blockquote", { dir: "auto" }, civil), choice(box, options.acceptText, civil, post));
    parts.push(choice(box, options.editText, civil), choice(box, options.keepText, null, post));
    const panel = openPanel(box, message, parts);
    // An offer for words that have since changed would overwrite the new ones.
    box.addEventListener("input", () => panel.remove(), { once: true });
  }

  // An author at risk is offered help, and is never asked for other words.
  function support(box, help, post) {
    const message = element("p", { dir: "auto" });
    // A link opens in a new tab, so that following it doesn't lose the comment.
    const link = (href) => element("a", { href, target: "_blank", rel: "noopener noreferrer" }, href);
    message.append(...help.split(/(https?:\/\/\S*[\w/])/).map((part, index) => (index % 2 ? link(part) : part)));
    openPanel(box, help, [message, choice(box, options.postText, null, post)]).classList.add("rephrain-help");
  }

  function openPanel(box, label, parts) {
    const panel = element("div", { className: "rephrain-offer", role: "group", ariaLabel: label, tabIndex: -1 });
    panel.append(...parts);
    show(box, panel);
    // The panel takes the focus, and not a button, so that a second Enter chooses nothing for the author.
    panel.focus();
    return panel;
  }

  function choice(box, label, text, then) {
    const button = element("button", { type: "button" }, label);
    button.addEventListener("click", () => {
      if (text) fill(box, text);
      show(box, null);
      box.focus();
      then?.();
    });
    return button;
  }

  function fill(box, text) {
    // Through the prototype and with an event, or React and its kin would keep the old text.
    Object.getOwnPropertyDescriptor(Object.getPrototypeOf(box), "value").set.call(box, text);
    box.dispatchEvent(new Event("input", { bubbles: true }));
    settled.set(box, box.value);
  }

  function show(box, content) {
    shown.get(box)?.remove();
    shown.set(box, content);
    if (content) (box.closest("label") ?? box).after(content);
  }

  function element(tag, properties, text = "") {
    return Object.assign(document.createElement(tag), properties, { textContent: text });
  }
})();
