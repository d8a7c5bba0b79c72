export { ClocksModule } from './clocks.module';
