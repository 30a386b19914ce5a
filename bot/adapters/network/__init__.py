"""The only ways out of the sandbox: a proxy with an allow-list, and a gateway that holds the models' keys."""
