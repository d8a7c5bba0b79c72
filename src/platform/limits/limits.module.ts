import { Module } from '@nestjs/common';
import { Rates } from './rates';
import { Turns } from './turns';

@Module({ providers: [Rates, Turns], exports: [Rates, Turns] })
export class LimitsModule {}
