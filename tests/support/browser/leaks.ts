/** The secrets that some request holds, plainly or in a common encoding. */
export function leaked(requests: Buffer[], secrets: string[]): string[] {
  return secrets.filter((secret) => {
    const bytes = Buffer.from(secret);
    // The end of base64 depends on what follows.
    const base64 = bytes.toString('base64').slice(0, -4);
    const query = new URLSearchParams({ '': secret }).toString().slice(1);
    const forms = [secret, encodeURIComponent(secret), query, bytes.toString('hex'), base64];
    return requests.some((request) => forms.some((form) => request.includes(form)));
  });
}
