export { QuickModule } from './quick.module';
