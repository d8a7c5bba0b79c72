import { type Scope, SCOPES } from '../../platform/http/caller';
import { DAY, SECOND } from '../../platform/primitives/duration';
import {
  BooleanField,
  Choices,
  Duration,
  InvalidField,
  Parsed,
  Text,
} from '../../platform/schema/fields';
import { faultInName, tidyName } from './name';

export const NewPassword = (): PropertyDecorator =>
  Text({ min: 8, max: 200, example: 'correct horse battery' });

export const NewName = (): PropertyDecorator =>
  Parsed(
    { description: 'Letters of one script, digits, `_` or `-`.', example: 'anna' },
    { minLength: 2, maxLength: 30 },
    (typed) => {
      const name = tidyName(typed);
      const fault = faultInName(name);
      return fault ? new InvalidField(fault) : name;
    },
  );

export class SignUp {
  @NewName()
  name!: string;

  @NewPassword()
  password!: string;

  @Text({ optional: true, max: 200, description: "An invitation's code, where sign-up needs one." })
  invitation?: string;
}

export class SignIn {
  @Text({ max: 200, example: 'anna' })
  name!: string;

  @Text({ max: 800, example: 'correct horse battery' })
  password!: string;

  @Text({ optional: true, max: 100, description: 'To tell your tokens apart.', example: 'phone' })
  label?: string;

  @Choices(SCOPES, { optional: true, description: 'All three by default.' })
  scopes?: Scope[];

  @Duration({
    optional: true,
    min: SECOND,
    max: 3650 * DAY,
    description: 'Without it the token lasts until it is revoked.',
    example: 'P90D',
  })
  expiresIn?: number;

  @BooleanField({
    optional: true,
    description: 'If you hold as many tokens as you may, revoke the oldest to make room.',
    example: false,
  })
  revokeOldest?: boolean;
}

export class PasswordChange {
  @Text({ max: 800, example: 'correct horse battery' })
  current!: string;

  @NewPassword()
  password!: string;
}

export class Deletion {
  @Text({ optional: true, max: 800, description: 'If you send it, it must be right.' })
  password?: string;
}
