import { embeddedTemplate } from './embedded-template';

export default async function setUp(): Promise<void> {
  await embeddedTemplate();
}
