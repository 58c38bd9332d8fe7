// The values that each release's fixture holds. None of them is a real secret.
export const sharedSecret = 'a shared secret for the fixture alone';
export const appClaims = { iss: 'https://login.example.test/', aud: 'fixture', sub: 'user-1' };
export const operatorThread = 'fixture-thread';
