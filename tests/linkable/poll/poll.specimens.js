import { newPoll } from './support/polls.js';

export const specimens = async () => [(await newPoll(1)).poll];
