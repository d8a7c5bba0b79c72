import { readAddress } from '../../platform/mail/address';
import { InvalidField, Parsed, Text } from '../../platform/schema/fields';

export class NewEmail {
  @Parsed(
    { example: 'anna@example.com' },
    { maxLength: 254 },
    (typed) =>
      readAddress(typed) ??
      new InvalidField('must be one e-mail address, such as anna@example.com'),
  )
  address!: string;

  @Text({ max: 800, example: 'correct horse battery' })
  password!: string;
}

export class MailedCode {
  @Text({
    max: 200,
    description: 'What follows `code=` in the link.',
    example: 'the-code-from-your-link',
  })
  code!: string;
}

export class UnsubscribeQuery {
  @Text({ max: 200, description: 'From the link in a mail.', example: 'the-key-from-your-link' })
  key!: string;
}
