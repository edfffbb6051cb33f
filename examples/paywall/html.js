export const text = (value) => value.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** Every page loads page.js, which installs the service worker. */
export const page = (title, body, { topUp = false } = {}) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>${text(title)}</title>
<link rel="stylesheet" href="/style.css">
<script type="module" src="/pqveil/page.js"${topUp ? ' data-top-up' : ''}></script>
<nav><a href="/">Front page</a> <a href="/account">Account</a></nav>
<main><h1>${text(title)}</h1>${body}</main>`;
