// Shows a card for the page that was asked for. The answer sets the session's cookie, with which that page then opens.
import { Wallet } from '/pqveil/dist/wallet/index.js';

const { get, show } = document.forms;
const say = (text) => document.querySelector('[role=status]').replaceChildren(text);

const asked = new URLSearchParams(location.search).get('back');
const back = /^\/cellar(\/|$)/.test(asked) ? asked : '/cellar';

/** Displays a form until it is submitted. */
async function ask(form) {
  form.hidden = false;
  await new Promise((resolve) => {
    form.onsubmit = (event) => resolve(event.preventDefault());
  });
  form.hidden = true;
  say('');
}

async function consent({ learns, obstacle }) {
  // The call throws the obstacle, and tells the shop's server nothing.
  if (obstacle) return false;
  const items = learns.map(({ text }) => Object.assign(document.createElement('li'), { textContent: text }));
  show.querySelector('ul').replaceChildren(...items);
  await ask(show);
  return true;
}

async function enter() {
  const wallet = await Wallet.open({ name: 'age-gate' });
  const { issuer } = await wallet.cards.pin(
    await (await fetch('/issuer.json', { cache: 'no-store' })).json(),
  );
  for (;;) {
    try {
      const response = await wallet.cards.fetch(back, { consent, credentials: 'same-origin' });
      if (response.status < 500) return location.replace(back);
      return say('The shop is not working. Reload to try again.');
    } catch (error) {
      if (error.code === 'unsatisfied') say('Your card has expired, or does not show that you are 18.');
      else if (error.code !== 'no-credential') throw error;
    }
    await ask(get);
    const headers = { authorization: `Bearer ${get.elements.code.value}` };
    await wallet.cards.get({ issuer, headers }).catch((error) => say(error.message));
  }
}

enter().catch((error) => say(error.message));
