resource "example_cluster" "main" {
  name = "main"

  hook {
    commands = ["stop;start"]
  }

  hook {
    commands = ["stop", "start"]
  }
}
