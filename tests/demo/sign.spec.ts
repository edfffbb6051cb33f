import { randomBytes } from 'node:crypto';
import { expect } from '@playwright/test';
import { SigningKey, VerifyingKey } from 'pqveil/sign';
import { test } from './support/demo.js';
import { SectionPage } from './support/section-page.js';

test('a key and a signature are copied out and pasted back, and tampering is refused', async ({
  context,
  page,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const section = await SectionPage.open(page, 'sign');
  async function copy(noun: string): Promise<string> {
    await section.press(`Copy the ${noun}`);
    return page.evaluate(() => navigator.clipboard.readText());
  }

  await section.box('Message').fill('Words ✓');
  await section.press('Sign');
  const secretKey = await copy('secret key');
  const publicKey = await copy('public key');
  const signature = await copy('signature');
  await section.press('Make a new key');
  await section.box('Signature').fill(`${signature.replace(/.{76}/g, '$&\n')}\n`);
  expect(await section.press('Verify')).toMatch(/^Not valid/);
  await section.box('Public key').fill(`${publicKey}\n`);
  expect(await section.press('Verify')).toMatch(/^Valid/);

  await section.box('Message').fill('Words ✗');
  await expect(section.status).toBeEmpty();
  expect(await section.press('Verify')).toMatch(/^Not valid/);
  await section.box('Message').fill('Words ✓');
  await section.box('Signature').fill(Buffer.from(signature, 'base64').fill(0, 100, 132).toString('base64'));
  expect(await section.press('Verify')).toMatch(/^Not valid/);
  await section.box('Signature').fill('not base64!');
  expect(await section.press('Verify')).toContain('not base64');

  await section.box('Secret key').fill(publicKey);
  expect(await section.press('Sign')).toContain('this is the public');
  await section.box('Secret key').fill(secretKey);
  await page.getByLabel('Profile').selectOption('balanced');
  await section.press('Sign');
  const again = Buffer.from(await section.box('Signature').inputValue(), 'base64');
  const key = await VerifyingKey.fromText(publicKey);
  expect(key.verify({ signature: again, message: 'Words ✓', profile: 'balanced' })).toBe(true);
});

test('a new key is am2, and a pasted am1 key still signs and verifies', async ({ page }) => {
  const section = await SectionPage.open(page, 'sign');
  await expect(section.box('Public key')).toHaveValue(/:am2:/);
  await section.box('Secret key').fill((await SigningKey.generate({ scheme: 'am1' })).toText());
  await section.press('Sign');
  await expect(section.box('Public key')).toHaveValue(/:am1:/);
  expect(await section.press('Verify')).toMatch(/^Valid/);
});

test('a chosen or dropped file is signed and verified, its name stays text, and axe finds nothing', async ({
  page,
}) => {
  const section = await SectionPage.open(page, 'sign');
  const card = page.getByRole('region', { name: 'What to sign or verify' });
  const name = '<img src=x><b>bold.bin';
  const buffer = randomBytes(1_200_000);
  await page.getByLabel('drop a file').setInputFiles({ name, mimeType: 'application/octet-stream', buffer });
  expect(await section.press('Sign')).toContain('Signed 1,200,000 bytes');
  await expect(card).toContainText(name);
  await expect(page.locator('main img, main b')).toHaveCount(0);
  const signer = await VerifyingKey.fromText(await section.box('Public key').inputValue());
  const signature = Buffer.from(await section.box('Signature').inputValue(), 'base64');
  expect(signer.verify({ signature, message: buffer })).toBe(true);

  async function drop(content: string): Promise<void> {
    const dataTransfer = await page.evaluateHandle((content) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], 'dropped.txt'));
      return transfer;
    }, content);
    await card.dispatchEvent('drop', { dataTransfer });
  }

  const key = await SigningKey.generate();
  await section.box('Public key').fill(key.publicKey.toText());
  await section.box('Signature').fill(Buffer.from(key.sign({ message: 'From Node' })).toString('base64'));
  await drop('From Node');
  expect(await section.press('Verify')).toMatch(/^Valid/);
  await drop('From Mode');
  expect(await section.press('Verify')).toMatch(/^Not valid/);
  await section.expectAccessible();

  await section.press('Use text instead');
  await section.box('Message').fill('From Node');
  expect(await section.press('Verify')).toMatch(/^Valid/);
});
