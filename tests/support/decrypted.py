"""Every byte of a vault's database in the clear, free pages and slack included."""

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from core.vault.keys import Header
from tests.support.records import PASSPHRASE

PAGE, SALT, IV, RESERVED = 4096, 16, 16, 80


def key_of(location, secret=PASSPHRASE):
    return Header.from_bytes(location.header.read_bytes()).key(secret)[0]


def decrypted(location):
    key = key_of(location)
    data, clear = location.database.read_bytes(), b""
    for start in range(0, len(data), PAGE):
        end = start + PAGE - RESERVED
        cipher = Cipher(algorithms.AES(key), modes.CBC(data[end : end + IV]))
        clear += cipher.decryptor().update(data[start or SALT : end])
    return clear
