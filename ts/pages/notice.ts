/** The small page that a visitor sees in place of a guarded one, from the server or from the service worker. */

const escaped = (text: string) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** The button is a link to the page itself. Its referrer is what tells the worker that the user has agreed. */
export const CONTINUE = { href: '', label: 'Continue with a token' };

export function noticeHtml(text: string, link?: { href: string; label: string }, more = ''): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<title>This page takes a token</title>
<main>
<h1>This page takes a token</h1>
<p role="status">${escaped(text)}</p>
${link ? `<p><a href="${escaped(link.href)}">${escaped(link.label)}</a></p>` : ''}
</main>
${more}`;
}

/** No other site may frame it, or keep a handle on its window, and so steer a click or repeat one. */
export function noticeResponse(html: string, status: number, more: Record<string, string> = {}): Response {
  const headers = {
    'content-type': 'text/html; charset=utf-8',
    'cache-control': 'no-store',
    'content-security-policy': "frame-ancestors 'self'",
    'cross-origin-opener-policy': 'same-origin',
    'referrer-policy': 'same-origin',
  };
  return new Response(html, { status, headers: { ...headers, ...more } });
}

/** What a navigation gets when no worker saw it, as on a first visit or a hard reload. `script` installs the worker. */
export function installPage(request: Request, script: string, headers: Record<string, string>): Response {
  const isOwn = ['none', 'same-origin'].includes(request.headers.get('sec-fetch-site') ?? '');
  const next = request.method !== 'GET' ? 'resend' : isOwn ? 'continue' : 'ask';
  const more = `<meta name="pqveil-next" content="${next}">
<script type="module" src="${escaped(script)}"></script>`;
  return noticeResponse(noticeHtml('Getting ready. This needs JavaScript.', undefined, more), 401, headers);
}
