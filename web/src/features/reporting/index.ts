export { ReportAndBlock } from './report-and-block';
