import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { SigningKey, VerifyingKey } from 'pqveil/sign';
import { expectAccessible } from './support/accessible.ts';
import { test } from './support/demo.ts';
import { SectionPage } from './support/section-page.ts';

const SIGNERS_KEY = 'Signer’s public key';

test('keys and a signature outlast a reload, a signature is copied and pasted back, and tampering is refused', async ({
  context,
  page,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const section = await SectionPage.open(page, 'sign');
  async function copy(noun: string): Promise<string> {
    await section.press(`Copy the ${noun}`);
    return page.evaluate(() => navigator.clipboard.readText());
  }

  expect(await section.enter('Message', 'Words ✓')).toMatch(/^Signed 9 bytes/);
  await page.reload();
  const [publicKey, signature] = [await copy('public key'), await copy('signature')];
  expect(publicKey).toContain(':am2:');
  await section.box('Signed message').fill('Words ✓');
  await section.box('Signature').fill(`${signature.replace(/.{76}/g, '$&\n')}\n`);
  expect(await section.enter(SIGNERS_KEY, `${publicKey}\n`)).toMatch(/^Valid/);

  await section.box('Signed message').fill('Words ✗');
  await expect(section.status).toBeEmpty();
  expect(await section.press('Verify')).toMatch(/^Not valid/);
  await section.box('Signed message').fill('Words ✓');
  const damaged = Buffer.from(signature, 'base64').fill(0, 100, 132).toString('base64');
  expect(await section.enter('Signature', damaged)).toMatch(/^Not valid/);
  expect(await section.enter('Signature', 'not base64!')).toContain('not base64');
  expect(await section.enter(SIGNERS_KEY, publicKey.slice(0, -9))).toContain('not a whole public key');

  await test.step('a pasted key joins the first, which goes only after a question', async () => {
    const pasted = await SigningKey.generate({ scheme: 'am1' });
    await page.getByText('Use a key that you already have').click();
    expect(await section.enter('Secret key', publicKey)).toContain('another kind of key');
    expect(await section.enter('Secret key', pasted.toText())).toContain('is in your wallet');
    await page.getByLabel('Profile').selectOption('balanced');
    await section.press('Sign');
    const again = Buffer.from(await copy('signature'), 'base64');
    expect(pasted.publicKey.verify({ signature: again, message: 'Words ✓', profile: 'balanced' })).toBe(true);
    await section.start('Put it under Verify');
    await section.answer('Keep it');
    await expect(section.box('Signature')).toHaveValue('not base64!');
    await section.start('Put it under Verify');
    await section.answer('Replace it');
    await expect(section.button('Verify')).toBeFocused();
    expect(await section.press('Verify')).toMatch(/^Valid/);
    // What the button itself put there goes without a question.
    await section.enter('Message', 'More words');
    await section.start('Put it under Verify');
    await expect(section.box('Signed message')).toHaveValue('More words');

    expect(await section.press('Delete this key', 'Keep it')).toBe('Nothing has changed.');
    await section.press('Delete this key', 'Delete it');
    await expect(section.box('Your public key')).toHaveValue(publicKey);
  });
});

test('a file’s signature is saved, and a verdict goes when the edited file is chosen again', async ({
  page,
}) => {
  const section = await SectionPage.open(page, 'sign');
  const name = '<img src=x><b>bold.bin';
  const [path, message] = [test.info().outputPath(name), randomBytes(1_200_000)];
  writeFileSync(path, message);
  await page.getByLabel('drop a file').setInputFiles(path);
  expect(await section.press('Sign')).toContain('Signed 1,200,000 bytes');
  await expect(section.region('Sign')).toContainText(name);
  await expect(page.locator('main img, main b')).toHaveCount(0);

  const download = page.waitForEvent('download');
  await section.press('Save the signature');
  expect((await download).suggestedFilename()).toMatch(/bold\.bin\.sig$/);
  const signatureFile = await (await download).path();
  const signer = await VerifyingKey.fromText(await section.box('Your public key').inputValue());
  expect(signer.verify({ signature: readFileSync(signatureFile), message })).toBe(true);

  await page.getByLabel('Or the signed file').setInputFiles(path);
  await page.getByLabel('Or the signature’s file').setInputFiles(signatureFile);
  expect(await section.enter(SIGNERS_KEY, signer.toText())).toMatch(/^Valid/);
  writeFileSync(path, 'Edited');
  expect(await section.press('Verify')).toContain('The file has changed');
  // A browser would report no change if the field still had this file.
  await expect(page.getByLabel('Or the signed file')).toHaveValue('');
  await page.getByLabel('Or the signed file').setInputFiles(path);
  await expect(section.status).toBeEmpty();
  expect(await section.press('Verify')).toMatch(/^Not valid/);
  await expectAccessible(page);

  await section.region('Sign').getByRole('button', { name: 'Use text instead' }).click();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['Dropped'], 'dropped.txt'));
    return transfer;
  });
  await section.box('Message').dispatchEvent('drop', { dataTransfer });
  expect(await section.press('Sign')).toContain('Signed 7 bytes');
});
