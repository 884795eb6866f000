import { GENERATOR_LESSONS } from './generatorLessons.ts';
import type { Lesson } from './lesson.ts';
import { SEARCH_LESSONS } from './searchLessons.ts';

export const LESSONS: readonly Lesson[] = [...GENERATOR_LESSONS, ...SEARCH_LESSONS];
