"""Pulsar's keys: the broker's by reflection, and those of the files that each release ships."""

import os
import re
import tempfile
from pathlib import Path

from . import hosts, shipped, tools
from .model import Extracted, ExtractError, Options, Table
from .shipped import Checkout

GROUP = "org.apache.pulsar"
# The configuration class, then the modules that hold its enums and constants.
MODULES = ("pulsar-broker-common", "pulsar-common", "pulsar-client-admin-api")
ARTIFACT = f"{GROUP}:{MODULES[0]}"
# Older releases depend on jars that Maven may lack and that decide no key, so they borrow this one's.
BASE = "4.2.4"
LOMBOK = "org.projectlombok:lombok:1.18.38"
BROKER_CLASS = "pulsar-broker-common/src/main/java/org/apache/pulsar/broker/ServiceConfiguration.java"
PROXY_CLASSES = (
    "pulsar-proxy/src/main/java/org/apache/pulsar/proxy/server/ProxyConfiguration.java",
    "pulsar-websocket/src/main/java/org/apache/pulsar/websocket/service/WebSocketProxyConfiguration.java",
)
FIELD = re.compile(r"^    (?:private )?(?!static|return)\w[\w.]*(?:<.*>)? (\w+)\s*[=;]", re.MULTILINE)


def extract(version: str, options: Options) -> Extracted:
    checkout = Checkout.named("pulsar", options)
    ref, place = checkout.locate(f"v{version}", version)

    if _number(version) >= _number(BASE):
        jars = tools.classpath(f"{ARTIFACT}:{version}", transitive=True)
        broker, origin = _reflect(jars), f"{ARTIFACT}:{version}"
        bookkeeper = _find(r"bookkeeper-server-([\d.]+)\.jar", " ".join(jar.name for jar in jars))
    else:
        broker, origin = _older(version, checkout.read(ref, BROKER_CLASS))
        bookkeeper = _find(r"<bookkeeper\.version>(.+?)<", checkout.read(ref, "pom.xml"))
    origin += f"; checkout: {place}"
    dockerfile = checkout.read(ref, "docker/pulsar/Dockerfile")
    java = _find(r"(?:JDK_MAJOR_VERSION=|openjdk-|temurin-|corretto:)(\d+)", dockerfile)

    def conf(name: str, last_wins: bool = True) -> Table:
        return shipped.keys(checkout.read(ref, f"conf/{name}.conf"), last_wins=last_wins)

    proxy = {key for path in PROXY_CLASSES for key in FIELD.findall(checkout.read(ref, path))}
    proxy = (proxy - {"properties"}).union(conf("proxy"), conf("websocket"))
    tables: dict[str, Table] = {
        "pulsar-broker": shipped.merge(broker, conf("broker")),
        "pulsar-bookie-file": conf("bookkeeper", last_wins=False),
        "pulsar-standalone-file": conf("standalone"),
        "pulsar-proxy": {key: {} for key in proxy},
    }
    return Extracted(tables, origin, {"bookkeeper": bookkeeper, "java": java})


def _number(version: str) -> list[int]:
    return [int(part) for part in version.split(".")]


def _reflect(jars: list[Path]) -> Table:
    return hosts.tables("PulsarKeys.java", jars)["broker"]


def _older(version: str, source: str) -> tuple[Table, str]:
    """The broker's keys and their origin, from as many of the release's own jars as Maven has."""
    base = tools.classpath(f"{ARTIFACT}:{BASE}", transitive=True)
    modules = list(MODULES)
    while MODULES[0] in modules:
        try:
            own = tools.classpath([f"{GROUP}:{module}:{version}" for module in modules], transitive=False)
        except ExtractError as error:
            missing = [module for module in modules if f"{GROUP}:{module}:jar:{version}" in str(error)]
            if not missing or not re.search("not find artifact|not found", str(error)):
                raise
            modules = [module for module in modules if module not in missing]
        else:
            return _reflect(own + base), f"{', '.join(modules)} {version}, over the class path of {BASE}"

    path = os.pathsep.join(map(str, base + tools.classpath(LOMBOK, transitive=False)))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        file = folder / Path(BROKER_CLASS).name
        file.write_text(source, encoding="utf-8")
        # Lombok's toString nests once for each field, which overflows the default stack.
        javac = tools.jdk(21) / "bin" / "javac"
        tools.run([javac, "-J-Xss16m", "-encoding", "UTF-8", "-cp", path, "-d", folder, file])
        file.unlink()
        return _reflect([folder, *base]), f"the checkout's {file.name}, over the class path of {BASE}"


def _find(pattern: str, text: str) -> str:
    if match := re.search(pattern, text):
        return match[1]
    raise ExtractError(f"the release's layout has changed: nothing matches {pattern}")
