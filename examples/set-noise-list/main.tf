resource "example_dataset" "reports" {
  dataset_id = "reports"

  access {
    role          = "OWNER"
    user_by_email = "owner@example.com"
  }

  access {
    role   = "READER"
    domain = "example.com"
  }

  access {
    role           = "WRITER"
    group_by_email = "analysts@example.com"
  }
}
