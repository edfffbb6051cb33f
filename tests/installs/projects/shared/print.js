import { IssuerKey } from 'pqveil/blind';
import { SigningKey } from 'pqveil/sign';
import { roundTrip } from './round-trip.js';

roundTrip({ IssuerKey, SigningKey }).then((result) => console.log(JSON.stringify(result)));
