"""Puts the scripted model at the vendors' own addresses: a proxy on loopback that leads nowhere else."""

import asyncio
import ssl
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta

from aiohttp import web
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from bot.adapters.network.pipes import join

NAMES = ("*.anthropic.com", "*.claude.com", "*.openai.com", "chatgpt.com", "*.googleapis.com", "models.example.com")
PEM = serialization.Encoding.PEM


@asynccontextmanager
async def serving(model, folder):
    """The variables that send a server's HTTPS to the model. The sandbox must be able to read the folder."""
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority, site = _certificates(folder)
    context.load_cert_chain(site)
    runner = web.AppRunner(model.app, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=context).start()

    async def tunnel(reader, writer):
        with suppress(OSError, asyncio.IncompleteReadError):
            await reader.readuntil(b"\r\n\r\n")
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            await join((reader, writer), await asyncio.open_connection(*runner.addresses[0]))

    proxy = await asyncio.start_server(tunnel, "127.0.0.1", 0)
    try:
        trust = dict.fromkeys(("SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS"), str(authority))
        yield trust | {"HTTPS_PROXY": f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}"}
    finally:
        proxy.close()
        await runner.cleanup()


def _certificates(folder):
    root_key, site_key, now = *(ec.generate_private_key(ec.SECP256R1()) for _ in range(2)), datetime.now(UTC)

    def issue(name, key, *extensions):
        subject, issuer = (x509.Name.from_rfc4514_string(f"CN={each}") for each in (name, "Test authority"))
        valid = now - timedelta(days=1), now + timedelta(days=1)
        builder = x509.CertificateBuilder(issuer, subject, key.public_key(), x509.random_serial_number(), *valid)
        identifiers = (
            x509.SubjectKeyIdentifier.from_public_key(key.public_key()),
            x509.AuthorityKeyIdentifier.from_issuer_public_key(root_key.public_key()),
        )
        for each in (*extensions, *identifiers):
            builder = builder.add_extension(each, critical=isinstance(each, x509.BasicConstraints))
        return builder.sign(root_key, hashes.SHA256()).public_bytes(PEM)

    signs_certificates = x509.KeyUsage(*[False] * 5, True, True, False, False)
    authority, site = folder / "authority.pem", folder / "site.pem"
    authority.write_bytes(issue("Test authority", root_key, x509.BasicConstraints(True, None), signs_certificates))
    private = site_key.private_bytes(PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    site.write_bytes(private + issue("Model", site_key, x509.SubjectAlternativeName(map(x509.DNSName, NAMES))))
    return authority, site
