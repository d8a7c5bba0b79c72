import { Text } from '../../platform/schema/fields';
import { MailedCode } from '../email';
import { NewPassword } from '../players';

export class PasswordResetRequest {
  @Text({ min: 1, max: 320, description: 'A name, or an e-mail address.', example: 'anna' })
  login!: string;
}

export class PasswordReset extends MailedCode {
  @NewPassword()
  password!: string;
}
