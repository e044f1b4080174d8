resource "awscc_batch_job_definition" "this" {
  job_definition_name = "export"
  type                = "container"
  container_properties = {
    image   = "alpine"
    command = ["export", "--tag", "daily", "--tag", "sales"]
  }
}
