import { isPlainlyPrivate, isPublicAddress } from '../../../src/platform/outbound/address';

// Pure functions: nothing here opens a socket.

const words = (text: string) => text.trim().split(/\s+/);

test.each(
  words(`8.8.8.8 172.32.0.1 100.128.0.1 223.255.255.254 2606:4700::1111 2a00:1450::1
    64:ff9b::808:808 64:ff9b::8.8.8.8`),
)('%s is public', (address) => expect(isPublicAddress(address)).toBe(true));

test.each(
  words(`0.0.0.0 0.1.2.3 127.0.0.1 127.255.0.9 10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1
    169.254.169.254 100.64.0.1 192.0.0.192 192.0.2.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255
    :: ::1 fe80::1 fe80::1%eth0 fc00::1 fd00:ec2::254 fec0::1 ff02::1 100::1 2001:db8::1 4000::1
    ::ffff:127.0.0.1 ::ffff:a00:1 ::127.0.0.1 ::7f00:1 ::ffff:0:7f00:1
    64:ff9b::7f00:1 64:ff9b::10.0.0.1 64:ff9b:1::808:808 2002:7f00:1:: 2001:0:a00:1::1
    example.com 010.0.0.1 134744072`),
)('%s is not public', (address) => expect(isPublicAddress(address)).toBe(false));

test.each(
  words(`localhost LOCALHOST. app.localhost 127.1 2130706433 0x7f.1 0177.0.0.1 127.0.0.1. 0
    ①②⑦.0.0.1 %31%32%37.0.0.1 0xa9fea9fe [::1] [0:0:0:0:0:ffff:10.0.0.1] [64:ff9b::192.168.0.1]`),
)('a URL at %s is plainly private', (host) => {
  expect(isPlainlyPrivate(new URL(`http://${host}/`))).toBe(true);
});

test.each(words('example.com localhost.example.com notlocalhost 8.8.8.8 [2606:4700::1111]'))(
  'a URL at %s is not',
  (host) => expect(isPlainlyPrivate(new URL(`http://${host}/`))).toBe(false),
);
