export { VacationModule } from './vacation.module';
