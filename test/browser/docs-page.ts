import type { Page } from 'playwright-core';

/** Presses Authorize at /docs, consents, tries out `GET /v1/me`, and returns the reply's text. */
export async function askWhoAtDocs(page: Page, signIn?: (consent: Page) => Promise<void>) {
  await page.getByRole('button', { name: 'Authorize', exact: true }).click();
  const flow = page.locator('.auth-container', { hasText: 'authorizationCode' });
  const opened = page.waitForEvent('popup');
  await flow.getByRole('button', { name: 'Apply given OAuth2 credentials' }).click();
  const consent = await opened;
  await signIn?.(consent);
  await consent.getByRole('button', { name: 'Allow' }).click();
  await flow.getByText('Authorized').waitFor();
  await flow.getByRole('button', { name: 'Close' }).click();

  const operation = page.locator('.opblock-get', { has: page.locator('[data-path="/v1/me"]') });
  await operation.locator('.opblock-summary-control').click();
  await operation.getByRole('button', { name: 'Try it out' }).click();
  await operation.getByRole('button', { name: 'Execute' }).click();
  return operation.locator('.live-responses-table').innerText();
}
