"""The plant link: Modbus TCP and MQTT. Nothing here is imported or opened unless a site asks for it."""
